// How far an agent's policy is from uniform, and whether the audit can tell: `ppo-policy [POLICY...]`. A policy is a
// model, `untrained` (the weights that training starts from) or `uniform` (all zeros, which leaves the sampler alone).
// A model's results are written into its card.
import { audit } from '../../src/audit/index.ts';
import { DEFAULT_MODEL_BYTES } from '../../src/audit/options.ts';
import { type AgentWeights, BITS, shapeHasImage } from '../../src/generator/architectures/ppo-agent/layout.ts';
import { agentNetwork } from '../../src/generator/architectures/ppo-agent.ts';
import { recordFinding } from '../../src/generator/card.ts';
import { auditKey } from '../../src/generator/keys.ts';
import { loadModel } from '../../src/generator/model.ts';
import { figure } from '../../src/sources/figures.ts';
import { initialWeights } from '../../src/training/ppo/agent.ts';
import { divergenceOf, playEpisodes } from '../../src/training/ppo/rollout.ts';

const CONTROLS: string[] = ['untrained', 'uniform'];
const MEASURED_EPISODES = 2000;
/** The evidence at which the guard raises its alarm. */
const ALARM_BITS = 40;
/** That of `neurand audit --model`. */
const KEY: Uint8Array = auditKey(Buffer.from('audit'));

function agentOf(name: string): AgentWeights {
  if (name === 'untrained') return { weights: initialWeights('0', true), hasImage: true };
  if (name === 'uniform') return { weights: initialWeights('0', true).fill(0), hasImage: true };
  const { manifest, weights } = loadModel(name);
  if (manifest.architecture !== 'ppo-agent') throw new Error(`${name} is not a ppo-agent model`);
  return { weights: weights as Float32Array, hasImage: shapeHasImage(manifest.shape) };
}

function streamOf(agent: AgentWeights): Uint8Array {
  const bytes = new Uint8Array(DEFAULT_MODEL_BYTES);
  agentNetwork(agent)(KEY)(0n, bytes);
  return bytes;
}

export async function run(names: string[]): Promise<void> {
  const samplerAlone = streamOf(agentOf('uniform'));
  for (const name of names.length > 0 ? names : ['ppo-v1', ...CONTROLS]) {
    const agent = agentOf(name);
    const divergence = divergenceOf(playEpisodes(agent, KEY, MEASURED_EPISODES));
    const bytes = name === 'uniform' ? samplerAlone : streamOf(agent);
    const changed = bytes.reduce((count, byte, index) => count + Number(byte !== samplerAlone[index]), 0);
    const results = {
      Sampler: `The randomness comes from the sampler, AES-256-CTR; the network changes ${figure(changed)} of its ${figure(bytes.length)} bytes`,
      'Policy entropy': `${BITS} - ${divergence.toPrecision(2)} bits a byte; an attacker who knows the weights gains ${ALARM_BITS} bits of evidence in ${(ALARM_BITS / divergence).toPrecision(2)} bytes`,
    };
    console.log([name, ...Object.values(results)].join('\n  '));
    for (const [finding, result] of CONTROLS.includes(name) ? [] : Object.entries(results)) {
      recordFinding(loadModel(name), { name: finding, result, command: `npm run bench -- ppo-policy ${name}` });
    }
    console.log(`  ${(await audit(bytes, { format: 'binary', bits: BITS, estimates: false })).summary}`);
  }
}
