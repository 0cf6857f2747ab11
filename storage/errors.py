class StorageError(Exception):
    """The database cannot be used, or could not do what was asked. Nothing was changed."""
