"""`tilerace` with the store's epoch check taken out, to show that the soak can fail."""

from tilerace.cli.main import main
from tilerace.store.redis import scripts

_CHECK = "redis.call('GET', epoch) == ARGV[arg]"

if __name__ == "__main__":
    assert _CHECK in scripts.COMMIT
    scripts.COMMIT = scripts.COMMIT.replace(_CHECK, "redis.call('GET', epoch)")
    main()
