"""Records of finished matches, uploaded replay files, and playback."""
