import { errorMessage, type UsageError } from '../../core/errors.ts';
import { parseAmount } from './fields.ts';
import { type Package, unsupported } from './package.ts';

type Fault = (message: string) => UsageError;
type Content = Readonly<Record<string, unknown>>;

/** An element whose faults name the file and the way to it. */
export class XmlElement {
  readonly #content: Content;
  readonly #place: string;
  readonly #fault: Fault;

  constructor(content: Content, place: string, fault: Fault) {
    this.#content = content;
    this.#place = place;
    this.#fault = fault;
  }

  /** The descendants on a path such as `tests/test`. */
  all(path: string): XmlElement[] {
    let contents = [this.#content];
    for (const name of path.split('/')) contents = contents.flatMap((content) => (content[name] ?? []) as Content[]);
    return contents.map((content) => new XmlElement(content, `${this.#place}/${path}`, this.#fault));
  }

  one(path: string): XmlElement {
    const found = this.all(path);
    if (found.length !== 1) throw this.fault(`expected one <${path}>, found ${found.length}`);
    return found[0];
  }

  attribute(name: string): string | undefined {
    return this.#content[`@${name}`]?.toString();
  }

  required(name: string): string {
    const value = this.attribute(name);
    if (!value) throw this.fault(`the attribute ${name} is missing`);
    return value;
  }

  number(name: string): number | undefined {
    const value = this.attribute(name);
    return value === undefined ? undefined : this.read(parseAmount, value);
  }

  /** Its text, read by `parse`, whose exception says what is wrong. */
  read<Value>(parse: (text: string) => Value, text: string = String(this.#content['#text'] ?? '')): Value {
    try {
      return parse(text);
    } catch (error) {
      throw this.fault(errorMessage(error));
    }
  }

  fault(message: string): UsageError {
    return this.#fault(this.#place ? `${this.#place}: ${message}` : message);
  }

  unsupported(feature: string): UsageError {
    return this.fault(unsupported(feature));
  }
}

/** The lines of an element. Its content is text, or the lines of each child. An undefined attribute is left out. */
export function xmlLines(
  name: string,
  attributes: Readonly<Record<string, string | number | boolean | undefined>> = {},
  content: string | number | readonly (readonly string[])[] = [],
): string[] {
  const escaped = (value: unknown): string =>
    String(value)
      .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
      .replace(/[&<>"]/g, (sign) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt' }[sign] ?? 'quot'};`);
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escaped(value)}"`,
  );
  const start = `<${name}${pairs.join('')}`;
  if (typeof content !== 'object') return [`${start}>${escaped(content)}</${name}>`];
  const inner = content.flat().map((line) => `    ${line}`);
  return inner.length > 0 ? [`${start}>`, ...inner, `</${name}>`] : [`${start}/>`];
}

export async function readXml(folder: Package, file: string): Promise<XmlElement> {
  const { XMLParser, XMLValidator } = await import('fast-xml-parser');
  const text = folder.text(file);
  const validity = XMLValidator.validate(text);
  if (validity !== true) throw folder.fault(`${file}:${validity.err.line}`, `it is not valid XML: ${validity.err.msg}`);
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    parseTagValue: false,
    alwaysCreateTextNode: true,
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  try {
    return new XmlElement(parser.parse(text), '', (message) => folder.fault(file, message));
  } catch (error) {
    throw folder.fault(file, errorMessage(error));
  }
}
