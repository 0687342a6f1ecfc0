import { isAbsolute, posix, relative, sep } from 'node:path';

/** Top-level entries that hold no assets, even where the whole folder is opened as one. */
const NOT_ASSETS =
  /^(library|temp|logs|obj|usersettings|projectsettings|node_modules|scenarios|worldwright\.json|asset-ledger\.json)(\/|$)/i;

/** Project-relative with `/`; undefined for a path that leaves the project or names the project itself. */
export function normalisePath(root: string, path: string): string | undefined {
  const local = isAbsolute(path) ? relative(root, path) : path;
  const normal = posix.normalize(local.replaceAll('\\', '/')).replace(/\/$/, '');
  return /^(\.\.?(\/|$)|\/|[a-z]:|$)/i.test(normal) || normal.includes('\0') ? undefined : normal;
}

export function isInside(folder: string, path: string): boolean {
  const local = relative(folder, path);
  return local !== '..' && !local.startsWith(`..${sep}`) && !isAbsolute(local);
}

/** In lower case, with its dot. */
export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

export function baseNameOf(path: string): string {
  return posix.parse(path).name;
}

export function isMetaPath(path: string): boolean {
  return path.slice(-5).toLowerCase() === '.meta';
}

/** A scene or a prefab. */
export function isScenePath(path: string): boolean {
  return ['.unity', '.prefab'].includes(extensionOf(path));
}

/** Unity skips what begins with a dot or ends in `~`, `cvs` folders and `.tmp` files. */
export function isIgnoredByUnity(path: string): boolean {
  return /(^|\/)(\.|cvs(\/|$))|~(\/|$)|\.tmp$/i.test(path);
}

/** Whether Unity would import this path. `bare` is for a package or asset folder that was opened by itself. */
export function isAssetPath(path: string, bare: boolean): boolean {
  if (isIgnoredByUnity(path)) return false;
  if (/^(assets|packages)(\/|$)/i.test(path)) return /^(assets|packages\/[^/]+)\/./i.test(path);
  return bare && !NOT_ASSETS.test(path);
}

export function mayHoldAssets(topLevelName: string): boolean {
  return !NOT_ASSETS.test(topLevelName);
}

/** True also for formats that only Unity can import, which `importModel` refuses by name. */
export function isModelPath(path: string): boolean {
  return /\.(fbx|obj|blend|glb|gltf|dae|3ds|dxf|max|ma|mb|c4d|skp)$/i.test(path);
}

/** True also for formats that only Unity can import, which `decodeTexture` refuses by name. */
export function isTexturePath(path: string): boolean {
  return /\.(png|jpe?g|gif|tiff?|psd|tga|exr|hdr|bmp|iff|pict?|dds)$/i.test(path);
}
