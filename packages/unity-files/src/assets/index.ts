export { builtinMaterial, declaredShaderName, decodeMaterial } from './material.ts';
export { builtinMesh } from './mesh/builtin-meshes.ts';
export { decodeMeshDocument } from './mesh/mesh-document.ts';
export { type ImportedModel, importModel, type ModelSource } from './model/import-model.ts';
export { decodeTexture, type TextureImage, type TextureSource } from './texture/decode-texture.ts';
export { readImageHeader } from './texture/image-header.ts';
