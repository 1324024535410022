"""For each line "CALLS EXPRESSION", prints the CPU seconds that so many calls take on NumPy's default generator."""
import sys
import time
import timeit

import numpy

names = {"rng": numpy.random.default_rng(1), "out": {size: numpy.empty(size) for size in (10**3, 10**6)}}
print(numpy.__version__, flush=True)
for line in sys.stdin:
    calls, expression = line.split(" ", 1)
    print(timeit.timeit(expression, timer=time.process_time, number=int(calls), globals=names), flush=True)
