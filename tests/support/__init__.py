"""Real parts for tests and benchmarks: throwaway servers, and clients that speak the protocol."""
