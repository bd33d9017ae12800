"""One folder for each feature. docs/architecture.md has their order, and how to add one."""
