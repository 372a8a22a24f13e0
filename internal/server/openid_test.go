package server

import (
	"net/url"
	"testing"

	"github.com/oauth2-proxy/mockoidc"
)

func openIDWith(issuer, id, secret string) (*OpenID, error) {
	return OpenIDFrom(func(name string) string {
		return map[string]string{
			"SITEGRAPH_OIDC_ISSUER": issuer, "SITEGRAPH_OIDC_CLIENT_ID": id,
			"SITEGRAPH_OIDC_CLIENT_SECRET": secret, "SITEGRAPH_OIDC_DOMAINS": "a.example, @shop.example",
		}[name]
	})
}

func TestOpenIDConnect(t *testing.T) {
	provider, err := mockoidc.Run()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = provider.Shutdown() }()
	openID, err := openIDWith(provider.Issuer(), provider.ClientID, provider.ClientSecret)
	if err != nil {
		t.Fatal(err)
	}
	first := startWithAdmin(t, Config{OpenID: openID})
	wantIn(t, first.want(200, "GET /login", "").body, `<a href="/login/openid">`)

	seo := mockoidc.MockUser{Subject: "1", Email: "seo@shop.example", EmailVerified: true}
	for _, c := range []struct {
		name    string
		user    mockoidc.MockUser
		altered string // a parameter that is changed on the way to the provider
		want    int
	}{
		{"another state", seo, "state", 401},
		{"another nonce", seo, "nonce", 503},
		{"another challenge", seo, "code_challenge", 503},
		{"unverified", mockoidc.MockUser{Subject: "1", Email: seo.Email}, "", 401},
		{"another domain", mockoidc.MockUser{Subject: "1", Email: "seo@other.example", EmailVerified: true}, "", 401},
		{"allowed", seo, "", 303},
		{"another subject", mockoidc.MockUser{Subject: "2", Email: seo.Email, EmailVerified: true}, "", 401},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBrowser(t, first.root)
			provider.QueueUser(&c.user)
			there, _ := url.Parse(b.want(303, "GET /login/openid", "").header.Get("Location"))
			if query := there.Query(); c.altered != "" {
				query.Set(c.altered, "altered")
				there.RawQuery = query.Encode()
			}
			back := "GET " + b.want(302, "GET "+there.String(), "").header.Get("Location")
			newBrowser(t, b.root).want(401, back, "")
			b.want(c.want, back, "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document")
			b.want(401, back, "")
			if c.want == 303 {
				wantIn(t, b.want(200, "GET "+viewerQuery, "").body, seo.Email)
			} else {
				b.want(401, "GET "+viewerQuery, "")
			}
		})
	}
}

func TestOpenIDSettingsAreChecked(t *testing.T) {
	for _, c := range [][3]string{{"https://id.example", "id", ""}, {"http://id.example", "id", "s"}, {"id.example", "id", "s"}} {
		if _, err := openIDWith(c[0], c[1], c[2]); err == nil {
			t.Errorf("%q is accepted", c)
		}
	}
}
