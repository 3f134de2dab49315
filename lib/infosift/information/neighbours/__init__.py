"""Information of continuous columns, from nearest neighbours."""
