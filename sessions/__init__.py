"""The sample campaign that `shadows demo` plays. It is our own invention."""
