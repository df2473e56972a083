"""What every layer stands on: errors, argument checks, archives and locations."""
