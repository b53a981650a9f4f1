"""Playing at a prompt. Only `prompt` and what it imports need prompt_toolkit, so piped input starts quickly."""
