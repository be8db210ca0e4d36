"""Games that have no close relative here, and fit in one module each."""
