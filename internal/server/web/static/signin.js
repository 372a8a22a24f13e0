// Runs on the sign-in page. It notes the view that was asked for, since a provider's redirects lose the URL's fragment.

if (location.hash) sessionStorage.wantedView = location.hash;
