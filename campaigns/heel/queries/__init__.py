"""Games of Achilles' Heel, as each seat and each watcher may know them."""
