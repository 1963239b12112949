// As much of Node.js as the JavaScript client and its example use.
declare const __filename: string;
declare const process: {
  stdin: { setEncoding(name: string): { on(event: "data", listen: (chunk: string) => void): void } };
  stdout: { write(text: string): void };
};
declare const require: { (name: string): any; main: unknown; cache: object };
