package extract

// attributeKey stands for the name of an attribute that is read. There can be up to 64.
type attributeKey uint8

const (
	otherAttribute attributeKey = iota
	attrAction
	attrAlt
	attrAriaHidden
	attrAriaLabel
	attrAriaLabelledby
	attrAsync
	attrCharset
	attrClass
	attrClassID
	attrColor
	attrContent
	attrData
	attrDefer
	attrEncoding
	attrFace
	attrHeight
	attrHidden
	attrHref
	attrHreflang
	attrHTTPEquiv
	attrID
	attrItemprop
	attrItemtype
	attrLang
	attrLoading
	attrMedia
	attrName
	attrPoster
	attrProperty
	attrRel
	attrRole
	attrShadowrootmode
	attrSize
	attrSrc
	attrSrcdoc
	attrSrcset
	attrStyle
	attrTarget
	attrTitle
	attrType
	attrValue
	attrWidth
	attrXlinkHref
	attrXMLLang
)

var attributeKeys = map[string]attributeKey{
	"action": attrAction, "alt": attrAlt, "aria-hidden": attrAriaHidden, "aria-label": attrAriaLabel,
	"aria-labelledby": attrAriaLabelledby, "async": attrAsync, "charset": attrCharset, "class": attrClass,
	"classid": attrClassID, "color": attrColor, "content": attrContent, "data": attrData, "defer": attrDefer,
	"encoding": attrEncoding, "face": attrFace, "height": attrHeight, "hidden": attrHidden, "href": attrHref,
	"hreflang": attrHreflang, "http-equiv": attrHTTPEquiv, "id": attrID, "itemprop": attrItemprop,
	"itemtype": attrItemtype, "lang": attrLang, "loading": attrLoading, "media": attrMedia, "name": attrName,
	"poster": attrPoster, "property": attrProperty, "rel": attrRel, "role": attrRole,
	"shadowrootmode": attrShadowrootmode, "size": attrSize, "src": attrSrc, "srcdoc": attrSrcdoc, "srcset": attrSrcset,
	"style": attrStyle, "target": attrTarget, "title": attrTitle, "type": attrType, "value": attrValue,
	"width": attrWidth, "xlink:href": attrXlinkHref, "xml:lang": attrXMLLang,
}

// keyOfAttribute returns the key for a name in any case.
func keyOfAttribute(name []byte) attributeKey {
	var lower [len("aria-labelledby")]byte // the longest
	if len(name) > len(lower) {
		return otherAttribute
	}
	return attributeKeys[string(appendLower(lower[:0], name))]
}
