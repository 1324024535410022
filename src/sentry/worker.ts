// What a sentry's process does: it keeps each stream's attackers, and plays their rounds.
import { CANARY, canaryAttackers } from './canary.ts';
import type { AttackerEntry } from './roster.ts';
import type { Attacker, Outcome, Round, Stretch } from './round.ts';
import { answerRequests } from './subprocess.ts';

export interface RoundResult extends Outcome {
  /** Of all its threads, since the process began. */
  cpuMs: number;
}

interface KeptAttacker {
  attacker: Attacker;
  generation: number;
  samples: number;
}

export function createNamed(entries: AttackerEntry[], { attacker, stream }: Round): Promise<Attacker> {
  return (entries.find(({ name }) => name === attacker) as AttackerEntry).create(stream);
}

/** `create` makes the attacker that a round names. One whose rounds come without samples must make its own. */
export function answerRounds<Asked extends Round>(create: (round: Asked) => Promise<Attacker>): void {
  const kept: Map<string, KeptAttacker> = new Map();

  async function play(round: Asked): Promise<Outcome> {
    const { name, generation, reach = Number.POSITIVE_INFINITY } = round.stream;
    const key = `${name}: ${round.attacker}`;
    let player = kept.get(key);
    if (player?.generation !== generation || player.samples >= reach) {
      player?.attacker.dispose?.();
      const attacker = await (name === CANARY ? createNamed(canaryAttackers(), round) : create(round));
      player = { attacker, generation, samples: 0 };
      kept.set(key, player);
    }
    const outcome = await player.attacker.play(round.stretch as Stretch);
    player.samples += outcome.samples;
    return outcome;
  }

  answerRequests<Asked, RoundResult>(async (round) => {
    const outcome = await play(round);
    const { user, system } = process.cpuUsage();
    return { ...outcome, cpuMs: (user + system) / 1000 };
  });
}
