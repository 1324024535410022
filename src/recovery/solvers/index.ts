import type { Structure } from '../../sources/classic/family.ts';
import { additiveSolver } from './additive.ts';
import { congruentialSolver } from './congruential.ts';
import { invertibleSolver } from './invertible.ts';
import { linearSolver } from './linear.ts';
import type { Solver } from './solver.ts';
import { twisterSolver } from './twister.ts';

export function createSolver(structure: Structure): Solver {
  switch (structure.kind) {
    case 'additive':
      return additiveSolver(structure);
    case 'congruential':
      return congruentialSolver(structure);
    case 'invertible':
      return invertibleSolver(structure);
    case 'linear':
      return linearSolver(structure);
    case 'twister':
      return twisterSolver(structure);
  }
}
