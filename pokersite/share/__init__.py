"""`serve --share`: a public link for one evening, through a Cloudflare quick tunnel."""
