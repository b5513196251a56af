- id: standsfor-check
  name: standsfor check
  description: Report acronyms that are undefined, unused, defined twice or spelled in several ways.
  entry: standsfor check
  language: python
  types_or: [markdown, tex]
  require_serial: true
