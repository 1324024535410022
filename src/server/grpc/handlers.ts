import type { handleServerStreamingCall, handleUnaryCall } from '@grpc/grpc-js';
import { writeChunks } from '../../generator/chunks.ts';
import type { StoredAudit } from '../../wire/evidence.ts';
import type { BytesReply } from '../../wire/generated/neurand/v1/BytesReply.ts';
import type { RandomServiceHandlers } from '../../wire/generated/neurand/v1/RandomService.ts';
import type { Call } from '../call.ts';
import type { RandomService } from '../service.ts';
import { callOf, toStatus } from './admission.ts';
import { replyEncoder } from './encoding.ts';
import { recycleBuffers } from './recycle-buffers.ts';

function unary<Request, Reply>(
  answer: (request: Request, call: Call) => Reply | Promise<Reply>,
): handleUnaryCall<Request, Reply> {
  return async (incoming, reply) => {
    const call = callOf(incoming);
    try {
      reply(null, await answer(incoming.request, call));
    } catch (error) {
      reply(toStatus(call, error));
    }
  };
}

function streaming<Request, Reply>(
  answer: (request: Request, call: Call) => AsyncIterable<Reply>,
): handleServerStreamingCall<Request, Reply> {
  return async (stream) => {
    const call = callOf(stream);
    try {
      await writeChunks(answer(stream.request, call), stream);
      stream.end();
    } catch (error) {
      stream.emit('error', toStatus(call, error));
    }
  };
}

const toMessage = (audit: StoredAudit<unknown>): { json: string } => ({ json: JSON.stringify(audit) });

export function handlersFor(service: RandomService): RandomServiceHandlers {
  return {
    GetBytes: unary((request, call) => service.bytes(request, call)),
    StreamBytes: streaming(async function* (request, call) {
      const encode = replyEncoder();
      for await (const chunk of service.stream(request, call).chunks) {
        recycleBuffers(chunk.byteCount);
        yield encode(chunk) as BytesReply;
      }
    }),
    GetDraws: unary(async (request, call) => {
      const { values, ...rest } = await service.draws(request, call);
      return request.draw === 'uuid'
        ? { ...rest, uuids: values as string[] }
        : { ...rest, numbers: values as number[] };
    }),
    ListModels: unary(() => ({ models: service.models.list() })),
    GetHealth: unary(() => service.guard.health()),
    ListAudits: unary(async () => ({ audits: await service.guard.audits() })),
    GetAudit: unary(async ({ id }) => toMessage(await service.guard.audit(id))),
    SelfTest: streaming(async function* ({ model }, call) {
      for await (const step of service.selfTest(model, call))
        yield 'audit' in step ? { audit: toMessage(step.audit) } : step;
    }),
  };
}
