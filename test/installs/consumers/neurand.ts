import { type AuditReport, audit, createGenerator, NeurandError, randomBytes } from 'neurand';
import { createClient } from 'neurand/sdk';

const generator = await createGenerator({ seed: 42 });
const report: AuditReport = await audit(generator.randomBytes(200_000), { only: ['counts', 'sp800-22'] });
const client = createClient({ url: process.argv[2] as string });
const served: Buffer = await client.randomBytes(8, { seed: 42 });
// @ts-expect-error: if the types were missing, this would compile.
const refusal = await client.randomBytes('many').catch((error: unknown) => error);
client.close();
console.log(randomBytes(32).length, report.verdict, served.toString('hex'), refusal instanceof NeurandError);
