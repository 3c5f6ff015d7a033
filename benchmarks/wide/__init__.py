"""Every function that works on data, timed beside R at three sizes."""
