// The kinds of field that reports' schemas are made of.
import { z } from 'zod';

export const text = z.string();
export const count = z.int().nonnegative();
export const size = z.int().positive();
export const share = z.number().min(0).max(1);
export const amount = z.number();
/** Of a sample, in bits. */
export const width = size.max(32);
