"""Build the course as a static site, from the outputs saved in the notebooks."""
