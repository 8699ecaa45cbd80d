"""The Discord application."""

import os

# Read once, as pyreqwest is imported. With huge pages its allocator takes 12 MB more.
os.environ.setdefault("MIMALLOC_ALLOW_THP", "0")
