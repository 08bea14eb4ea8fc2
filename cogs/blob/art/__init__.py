"""The drawing of the stage picture: the Blobwizards, the arena and the gauges."""
