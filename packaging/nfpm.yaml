# The Debian package. scripts/release runs nfpm in an unpacked archive, which is what the paths refer to.
name: sitegraph
version: ${VERSION}
arch: ${ARCH}
section: web
priority: optional
maintainer: The sitegraph maintainers
license: MIT
description: |-
  link-graph engine for websites
  It crawls a site, finds its orphaned and buried pages, ranks them all,
  and says which links to add.
recommends: [ca-certificates]
suggests: [chromium, nats-server]
contents:
  - { src: sitegraph, dst: /usr/bin/sitegraph }
  - { src: man/*.gz, dst: /usr/share/man/man1/ }
  - { src: completions/sitegraph.bash, dst: /usr/share/bash-completion/completions/sitegraph }
  - { src: completions/_sitegraph, dst: /usr/share/zsh/vendor-completions/_sitegraph }
  - { src: completions/sitegraph.fish, dst: /usr/share/fish/vendor_completions.d/sitegraph.fish }
  - { src: LICENSE, dst: /usr/share/doc/sitegraph/copyright }
  - { src: NOTICES, dst: /usr/share/doc/sitegraph/NOTICES }
  - { src: README.md, dst: /usr/share/doc/sitegraph/README.md }
  - { src: docs, dst: /usr/share/doc/sitegraph/docs, type: tree }
  - { src: examples, dst: /usr/share/doc/sitegraph/examples, type: tree }
