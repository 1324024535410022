"""random, int and shuffle, as "From bytes to draws" in docs/draws.md gives them."""
import json
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

url, seed, bounds = sys.argv[1:]
connection = HTTPConnection(urlsplit(url).netloc)
connection.request("GET", f"/v1/bytes?count=65536&seed={seed}")
stream = connection.getresponse()


def word():
    return int.from_bytes(stream.read(4), "little")


def wide():
    return (word() >> 11) * 2**32 + word()


def random():
    return wide() / 2**53


def integer(low, high):
    size = high - low
    while size >= 2**53:
        value = wide() - (word() % 2) * 2**53
        if low <= value < high:
            return value
    take, limit = (word, 2**32) if size <= 2**32 else (wide, 2**53)
    while True:
        value = take()
        if value < limit - limit % size:
            return low + value % size


def shuffle(items):
    for last in range(len(items) - 1, 0, -1):
        chosen = integer(0, last + 1)
        items[last], items[chosen] = items[chosen], items[last]
    return items


rounds = [[random(), [integer(*both) for both in json.loads(bounds)], shuffle(list(range(52)))] for _ in range(50)]
print(json.dumps(rounds))
