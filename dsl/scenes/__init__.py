"""Scene graphs: a grid as objects, their features and their relations."""

from dsl.geometry.box import Box
from dsl.scenes.labels import Label
from dsl.scenes.objects import SceneObject
from dsl.scenes.relations import Relation, RelationKind
from dsl.scenes.scene import Scene, scene_of
from dsl.scenes.views import View

__all__ = ["Box", "Label", "Relation", "RelationKind", "Scene", "SceneObject", "View", "scene_of"]
