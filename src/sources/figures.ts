// Numbers as reports write them, whatever the machine's locale. Intl is avoided: it takes longer to start than a
// small audit takes to run.

export function figure(count: number): string {
  return String(count).replace(/(?<!\..*)\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function rounded(value: number, digits: number = 3): string {
  return figure(Number(value.toPrecision(digits)));
}

export function percent(share: number): string {
  return `${rounded(100 * share)}%`;
}
