// One player in one edited field.
import { createEventHook } from '@vueuse/core';
import { computed, shallowRef, type ShallowRef } from 'vue';
import type { EditedField } from '#core/play/edited-field';
import type { FieldEdit } from '#core/play/edits';
import type { ReplayLog } from '#core/play/log';
import { type Player, createPlayerAtPose, type PlayerPose } from '#core/play/player';
import { createReplayLog, type ReplayTarget } from '#core/play/replay';
import { findFreePosition, findSpawnPose } from '#core/play/spawn';
import type { Terrain } from '#core/play/terrain';

export class PlaySession {
  readonly edited: EditedField;
  readonly player: ShallowRef<Player>;
  /** Incremented on each change to the field, whose arrays are not reactive. */
  readonly revision = shallowRef(0);
  /** Fires with the indices of the changed cells. */
  readonly changed = createEventHook<[readonly number[]]>();
  readonly editStatus = computed(() => {
    const { edits, canRedo, damage } = this.edited;
    return { revision: this.revision.value, edits: edits.length, canUndo: edits.length > 0, canRedo, damage };
  });
  readonly #target: ShallowRef<ReplayTarget>;

  constructor(site: ReplayTarget, edited: EditedField, pose?: PlayerPose) {
    this.#target = shallowRef(site);
    this.edited = edited;
    this.player = shallowRef(createPlayerAtPose(pose ?? findSpawnPose(edited.field, site.vocabulary)));
    this.#resolveCollision();
  }

  get target(): ReplayTarget {
    return this.#target.value;
  }

  get terrain(): Terrain {
    return { ...this.edited.field, vocabulary: this.target.vocabulary };
  }

  /** A liquid may have become solid, so the player may have to move. */
  updateMetadata({ name, vocabulary }: Pick<ReplayTarget, 'name' | 'vocabulary'>): void {
    this.#target.value = { ...this.target, name, vocabulary };
    this.#resolveCollision();
  }

  respawnPlayer(): void {
    this.player.value = createPlayerAtPose(findSpawnPose(this.edited.field, this.target.vocabulary));
  }

  apply(edit: FieldEdit): void {
    this.#handleChange(this.edited.apply(edit));
  }

  undo(): void {
    this.#handleChange(this.edited.undo());
  }

  redo(): void {
    this.#handleChange(this.edited.redo());
  }

  createLog(): Promise<ReplayLog> {
    return createReplayLog(this.target, this.edited, this.player.value);
  }

  #handleChange(indices: readonly number[]): void {
    this.#resolveCollision();
    this.revision.value++;
    if (indices.length > 0) void this.changed.trigger(indices);
  }

  #resolveCollision(): void {
    this.player.value = {
      ...this.player.value,
      position: findFreePosition(this.terrain, this.player.value.position),
    };
  }
}
