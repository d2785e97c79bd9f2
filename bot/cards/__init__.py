"""Results as messages: wording, escaping, size limits and paging."""
