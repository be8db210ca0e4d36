"""Controls that are generated from a system's declared inputs."""
