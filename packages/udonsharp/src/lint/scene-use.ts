/** One component of a script, in a scene or a prefab. */
export interface Placement {
  /** As chosen in the inspector. An attribute on the class overrules it. */
  readonly syncMethod: 'none' | 'continuous' | 'manual';
  /** Its object has a VRCPickup or a VRCObjectSync. */
  readonly isCarried: boolean;
  /** Its object has a VRCPlayerObject, or lies under one. */
  readonly isOnPlayerObject: boolean;
  /** Its object has another Udon behaviour, or comes from a prefab that may give it one. */
  readonly hasCompany: boolean;
  /** One of its fields holds its own object. */
  readonly holdsItsObject: boolean;
}

/** How a project's scenes and prefabs use its scripts. It is asked only about a finding that the answer can change. */
export interface SceneUse {
  placementsOf(scriptPath: string): readonly Placement[];
  /** Whether a button, an animation, a graph or a text field has this name. Undefined if a scene cannot be read. */
  names(method: string): boolean | undefined;
  /** Whether this trigger of an Animator leads to a state that stays, and that a player can see. */
  isLastingTrigger(name: string): boolean;
  /** Whether it is in a package that the Creator Companion has installed. */
  isInstalled(scriptPath: string): boolean;
  /** Whether it belongs to a world, not to a package, and no scene or prefab holds it. False if that is not known. */
  isLeftOver(scriptPath: string): boolean;
}
