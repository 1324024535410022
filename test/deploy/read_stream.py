"""Writes a seeded stream to standard output. It knows nothing of neurand but the stubs made from the proto file."""
import sys

import grpc
from neurand.v1 import random_pb2, random_pb2_grpc

address, seed, offset, count = sys.argv[1:]
request = random_pb2.BytesRequest(seed=seed, offset=int(offset), count=int(count))
with grpc.insecure_channel(address, options=[("grpc.enable_http_proxy", 0)]) as channel:
    for reply in random_pb2_grpc.RandomServiceStub(channel).StreamBytes(request):
        sys.stdout.buffer.write(reply.data)
