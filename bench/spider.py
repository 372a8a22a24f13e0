"""Crawls the site under a URL with Scrapy, and prints how many pages of HTML it read."""

import sys

import scrapy
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse

ROOT = sys.argv[1]
UNUSED = "COOKIES", "HTTPPROXY", "METAREFRESH", "REDIRECT", "REFERER", "RETRY", "TELNETCONSOLE"


class Spider(scrapy.Spider):
    name = "bench"
    start_urls = [ROOT]
    seen = {ROOT}  # much cheaper than Scrapy's filter, which needs a request for each link
    pages = 0

    def parse(self, response):
        if not isinstance(response, HtmlResponse):
            return
        Spider.pages += 1
        for href in {href.partition("#")[0] for href in response.selector.root.xpath("//a/@href")}:
            url = response.urljoin(href)
            if url.startswith(ROOT) and url not in self.seen:
                self.seen.add(url)
                yield scrapy.Request(url, dont_filter=True)


process = CrawlerProcess(
    {"LOG_LEVEL": "ERROR", "CONCURRENT_REQUESTS_PER_DOMAIN": 16, **{f"{part}_ENABLED": False for part in UNUSED}}
)
process.crawl(Spider)
process.start()
print(Spider.pages)
