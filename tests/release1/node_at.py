"""`tilerace`, on a computer whose date is the Unix time in NODE_DATE when it starts."""

import os
import runpy
import time

if __name__ == "__main__":
    real_ns = time.time_ns
    behind_ns = real_ns() - int(os.environ["NODE_DATE"]) * 10**9
    time.time_ns = lambda: real_ns() - behind_ns
    time.time = lambda: time.time_ns() / 1e9
    runpy.run_module(os.environ.get("NODE_MODULE", "tilerace"), run_name="__main__")
