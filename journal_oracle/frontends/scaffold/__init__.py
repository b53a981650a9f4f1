"""What `init`, `new` and `demo` share: making files that were not there, and saying what comes next."""
