// Explore's searches and the timeline's recording, in the build worker.
import { transfer } from 'comlink';
import type { Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import type { Message } from '#core/message/model';
import { estimateBuildCost } from '#core/receiver/cost';
import type { Engine } from '#core/receiver/engine';
import { type CompositionFit, fitComposition } from '#core/search/fit';
import type { FitPlan } from '#core/search/fit-plan';
import { type VariantStrategy, generateVariants } from '#core/search/variants';
import type { WorldCandidate } from '#core/search/candidate';
import { recordTimeline, type Timeline } from '#core/search/timeline';
import type { TaskOptions } from '#core/util/task';
import type { BuildService } from '#engines/build-service';
import type { EncodedBuildRequest } from './preview-tasks';

export interface SearchRequest extends EncodedBuildRequest {
  /** Seeds the search's random choices. It is not the message's seed. */
  readonly seed: number;
}

export interface ExploreTasks {
  generateVariants(
    request: SearchRequest,
    strategy: VariantStrategy,
    onVariant: (variant: WorldCandidate) => unknown,
    options: TaskOptions,
  ): Promise<Result<void>>;
  /** When cancelled, resolves to the best so far. */
  fitComposition(
    request: SearchRequest,
    plan: FitPlan,
    options: TaskOptions,
  ): Promise<Result<CompositionFit | null>>;
  recordTimeline(request: SearchRequest, options: TaskOptions): Promise<Result<Timeline>>;
}

export function createExploreTasks(service: BuildService): ExploreTasks {
  async function runOnMessage<T>(
    { bytes, grid, engine: choice }: SearchRequest,
    options: TaskOptions,
    task: (message: Message, engine: Engine, options: TaskOptions) => Promise<T>,
  ): Promise<Result<T>> {
    const message = decodeMessage(bytes);
    if (!message.ok) return message;
    const scheduling = { engine: choice, cost: estimateBuildCost(message.value, grid) };
    return service.run(
      scheduling,
      (engine, taskOptions) => task(message.value, engine, taskOptions),
      options,
    );
  }

  return {
    generateVariants: (request, strategy, onVariant, options) =>
      runOnMessage(request, options, async (message, engine, taskOptions) => {
        // The callback has its own port, so the reply could otherwise arrive before the last variants.
        const deliveries: unknown[] = [];
        for await (const variant of generateVariants(message, { ...request, strategy }, engine, taskOptions))
          deliveries.push(onVariant(variant));
        await Promise.all(deliveries);
      }),

    fitComposition: (request, plan, options) =>
      runOnMessage(request, options, (message, engine, taskOptions) =>
        fitComposition(message, plan, request.seed, engine, taskOptions),
      ),

    async recordTimeline(request, options) {
      const timeline = await runOnMessage(request, options, (message, engine, taskOptions) =>
        recordTimeline(message, request.grid, engine, taskOptions),
      );
      return transfer(
        timeline,
        timeline.ok ? timeline.value.frames.map(({ field }) => field.cells.buffer) : [],
      );
    },
  };
}
