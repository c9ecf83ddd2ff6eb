"""The pages. Each view fetches through `access`, calls one of the rules, and fills a template."""
