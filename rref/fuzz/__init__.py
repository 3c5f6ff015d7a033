"""pyimpl against R on generated inputs."""
