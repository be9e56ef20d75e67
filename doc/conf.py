"""Builds the manual alone: sphinx-build -W doc build/manual."""
project = "crn"
author = "The crn maintainers"
root_doc = "crn"
html_show_copyright = False
html_theme = "nature"
