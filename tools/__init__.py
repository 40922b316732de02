"""Scripts that build the page, and generate the files that are kept in the repository."""
