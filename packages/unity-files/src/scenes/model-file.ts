import { blankScene, type Problem, WorldwrightError } from '@worldwright/scene';
import { type ImportedModel, importModel } from '../assets/index.ts';
import { hashOf } from '../hash.ts';
import type { FileContent, FileSource } from '../project/file-cache.ts';
import type { Importer } from '../project/meta.ts';
import { absenceOf } from '../project/native-file.ts';
import { isModelPath } from '../project/paths.ts';
import { LoadedScene } from './loaded-scene.ts';

export interface LoadedModel {
  readonly loaded: LoadedScene;
  /** Absent when the file could not be imported. The scene's problems say why. */
  readonly model?: ImportedModel;
}

/** A model's bytes, and their import under the latest settings. */
export class ModelFile {
  #last: LoadedModel | undefined;

  constructor(
    private readonly content: FileContent,
    private readonly files: FileSource,
  ) {}

  importWith(importer: Importer | undefined): LoadedModel {
    const revision = hashOf(`${this.content.hash} ${importer?.hash}`);
    if (this.#last?.loaded.scene.revision !== revision) this.#last = this.#import(importer, revision);
    return this.#last;
  }

  #import(importer: Importer | undefined, revision: string): LoadedModel {
    const { path, bytes = new Uint8Array() } = this.content;
    const absence = absenceOf(this.content);
    if (absence) return failed(absence, revision);
    if (!isModelPath(path)) {
      const message = `${path} is not a scene, a prefab, or a model in FBX or OBJ. Export a model as FBX to see it here.`;
      return failed({ code: 'unsupported-format', file: path, message }, revision);
    }
    try {
      const model = importModel({
        path,
        bytes,
        revision,
        guid: importer?.guid ?? '',
        importer: importer?.settings ?? {},
        findGuid: (fileName) => this.files.guidByName?.(fileName, path),
      });
      return { loaded: new LoadedScene({ ...model.prefab, revision }), model };
    } catch (error) {
      if (!(error instanceof WorldwrightError)) throw error;
      return failed({ code: 'unreadable', file: path, message: `${error.message} ${error.action}` }, revision);
    }
  }
}

function failed(problem: Problem, revision: string): LoadedModel {
  return { loaded: new LoadedScene({ ...blankScene(problem.file, [problem]), kind: 'model', revision }) };
}
