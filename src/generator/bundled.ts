// What `neurand` is to a bundler that builds for Node. The generator goes into the bundle. The rest runs workers and reads
// files of its own, which no bundle holds, so it is loaded from the installed package when it is called.
import { NeurandError } from '../core/error.ts';

export * from './index.ts';

type Forwarded = (...parameters: unknown[]) => Promise<unknown>;

/** The name is a parameter, so that bundlers do not follow it. */
function importInstalled(packageName: string): Promise<Record<string, Forwarded>> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ packageName);
}

function forwarded(name: string): Forwarded {
  return async (...parameters) => {
    const installed = await importInstalled('neurand').catch((cause) => {
      throw new NeurandError('NOT_FOUND', `${name} is not bundled: install neurand beside the bundle`, { cause });
    });
    return installed[name](...parameters);
  };
}

export const assess: Forwarded = forwarded('assess');
export const assessmentPage: Forwarded = forwarded('assessmentPage');
export const audit: Forwarded = forwarded('audit');
export const auditPage: Forwarded = forwarded('auditPage');
export const createQueueRunner: Forwarded = forwarded('createQueueRunner');
export const predict: Forwarded = forwarded('predict');
