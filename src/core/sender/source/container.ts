// Rebuilds the text of a JSON array or object with children added, removed or moved. Comments stay with their child.
import { createScanner, type Node } from 'jsonc-parser';

export interface ContainerChild {
  /** Its index in the original container, or null for a new child. */
  readonly from: number | null;
  readonly text: string;
}

/** The white space and comments between two children, or between a child and a bracket. The comma is excluded. */
interface Trivia {
  /** These two belong to the previous child: the comments before the comma, and the rest of that line. */
  readonly beforeComma: string;
  readonly trailing: string;
  /** Comments followed by a blank line. They belong to no child, and remain when the next one is removed. */
  readonly detached: string;
  /** Belongs to the next child. */
  readonly leading: string;
}

/** `SyntaxKind.EOF`, which is a const enum and cannot be imported. */
const EOF_TOKEN = 17;

function isLineBreak(token: string | undefined): boolean {
  return token !== undefined && /^[\r\n]/.test(token);
}

function parseTrivia(text: string): Trivia {
  const scanner = createScanner(text);
  const allTokens: string[] = [];
  while ((scanner.scan() as number) !== EOF_TOKEN)
    allTokens.push(text.slice(scanner.getTokenOffset(), scanner.getPosition()));
  const commaIndex = allTokens.indexOf(',');
  const isCommaOnFirstLine = commaIndex > 0 && !allTokens.slice(0, commaIndex).some(isLineBreak);
  const beforeComma = isCommaOnFirstLine ? allTokens.splice(0, commaIndex) : [];
  const tokens = allTokens.filter((token) => token !== ',');
  const trailing = tokens.splice(0, Math.max(0, tokens.findIndex(isLineBreak)));
  // The scanner returns a run of spaces as one token.
  const isBlankLineEnd = (token: string, index: number): boolean =>
    isLineBreak(token) &&
    (isLineBreak(tokens[index - 1]) || (isLineBreak(tokens[index - 2]) && !tokens[index - 1].trim()));
  const blankLineIndex = Math.max(0, tokens.findLastIndex(isBlankLineEnd));
  const detached = tokens.slice(0, blankLineIndex).join('').trim() ? tokens.splice(0, blankLineIndex) : [];
  return {
    beforeComma: beforeComma.join(''),
    trailing: trailing.join(''),
    detached: detached.join(''),
    leading: tokens.join(''),
  };
}

export function getLineIndent(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

/** The indent of a new child's line. */
export function getChildIndent(text: string, node: Node): string {
  const lastChild = node.children?.at(-1);
  return lastChild ? getLineIndent(text, lastChild.offset) : `${getLineIndent(text, node.offset)}  `;
}

export function rebuildContainer(text: string, node: Node, children: readonly ContainerChild[]): string {
  const oldChildren = node.children ?? [];
  const oldCount = oldChildren.length;
  const closeOffset = node.offset + node.length - 1;
  const gapOffsets = [node.offset + 1, ...oldChildren.map(({ offset, length }) => offset + length)];
  const gaps = gapOffsets.map((start, index) =>
    text.slice(start, oldChildren.at(index)?.offset ?? closeOffset),
  );
  if (children.length === oldCount && children.every(({ from }, index) => from === index)) {
    const content = gaps.map((gap, index) => gap + (children.at(index)?.text ?? '')).join('');
    return text[node.offset] + content + text[closeOffset];
  }

  const trivia = gaps.map(parseTrivia);
  const detachedComments = trivia.map(({ detached }) => detached);
  for (let index = 0; index < oldCount; index++) {
    if (!children.some(({ from }) => from === index))
      detachedComments[index + 1] = detachedComments[index] + detachedComments[index + 1];
  }
  // A line break must follow a detached comment, or the next token would become part of it.
  const getLeadingText = (index: number): string => {
    const { leading } = trivia[index];
    return detachedComments[index] + (detachedComments[index] && !isLineBreak(leading) ? '\n' : '') + leading;
  };
  const newLine = `\n${getChildIndent(text, node)}`;
  const wasEmptyInline = oldCount === 0 && !trivia[0].leading.includes('\n');
  const beforeClose =
    getLeadingText(oldCount) + (wasEmptyInline ? `\n${getLineIndent(text, node.offset)}` : '');
  const defaultLeading = oldCount === 0 || trivia[oldCount - 1].leading.includes('\n') ? newLine : ' ';

  let result = text[node.offset] + trivia[0].trailing;
  let isAfterLineComment = trivia[0].trailing.includes('//');
  const appendLeading = (leading: string): void => {
    result += isAfterLineComment && !isLineBreak(leading) ? newLine + leading.trimStart() : leading;
  };
  for (const [index, child] of children.entries()) {
    // Comments move with their child. White space alone stays at its index.
    const ownLeading = child.from === null ? '' : getLeadingText(child.from);
    const whiteSpace =
      index < oldCount && !trivia[index].leading.trim() ? trivia[index].leading : defaultLeading;
    appendLeading(ownLeading.trim() ? ownLeading : whiteSpace);
    const { beforeComma = '', trailing = '' } = child.from === null ? {} : trivia[child.from + 1];
    result += child.text + beforeComma + (index < children.length - 1 ? ',' : '') + trailing;
    isAfterLineComment = trailing.includes('//');
  }
  appendLeading(children.length === 0 && !beforeClose.trim() ? '' : beforeClose);
  return result + text[closeOffset];
}
