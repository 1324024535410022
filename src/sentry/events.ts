/** Something that an operator should be able to read in the log. */
export interface LogEvent {
  level: 'info' | 'warn' | 'error';
  message: string;
  model?: string;
}

export type OnEvent = (event: LogEvent) => void;
