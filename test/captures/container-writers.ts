// Headers as the formats' own documents lay them out.

export function npy(type, shape, data, isFortran = false) {
  const fields = `{'descr': '${type}', 'fortran_order': ${isFortran ? 'True' : 'False'}, 'shape': (${shape.join(', ')},), }`;
  const header = `${fields.padEnd(117)}\n`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`, 'latin1'),
    data,
  ]);
}

function chunk(id, body, length = body.length) {
  const size = Buffer.alloc(4);
  size.writeUInt32LE(length);
  return Buffer.concat([Buffer.from(id), size, body, Buffer.alloc(body.length % 2)]);
}

export function wav(data, { channels = 1, bits = 16, encoding = 1, length = data.length, tags } = {}) {
  const format = Buffer.alloc(16);
  format.writeUInt16LE(encoding, 0);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(48_000, 4);
  format.writeUInt32LE((48_000 * channels * bits) / 8, 8);
  format.writeUInt16LE((channels * bits) / 8, 12);
  format.writeUInt16LE(bits, 14);
  const list = tags ? [chunk('LIST', Buffer.concat([Buffer.from('INFO'), chunk('ISFT', Buffer.from(tags))]))] : [];
  return chunk(
    'RIFF',
    Buffer.concat([Buffer.from('WAVE'), chunk('fmt ', format), ...list, chunk('data', data, length), ...list]),
  );
}
