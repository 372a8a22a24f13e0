package extract

// Version names what a Reader makes of a response. Raise it with every change to that, also one in package weburl,
// so that a repeat crawl reuses no page that would now be read otherwise.
const Version = 6
