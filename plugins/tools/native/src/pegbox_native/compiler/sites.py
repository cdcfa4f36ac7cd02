"""Sites: how an operation of ours takes part in Numba's type inference and lowering."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from numba.core import errors, types
from numba.core.imputils import lower_builtin, lower_constant
from numba.core.typing.templates import Signature
from numba.extending import models, register_model, typeof_impl

from pegbox_native.compiler.values import Emitter, Known, Operand, Value, runtime
from pegbox_native.obstacle import UnsupportedError

_numbers = count()


class Site(types.Callable, types.Dummy):
    """One operation at one place in the source. Rewritten code calls it with what is not known.

    `meaning` gets all the operands: the `Known` ones, and a `Value` for each None among them.
    """

    def __init__(
        self,
        meaning: Callable[..., Operand],
        operands: Sequence[Known | None],
        where: tuple[str, int],
    ) -> None:
        super().__init__(f"site_{next(_numbers)}")
        self._meaning, self._operands, self._where = meaning, operands, where
        self._signatures: dict[tuple[types.Type, ...], _Planned] = {}
        self.failure: UnsupportedError | None = None

    def get_call_type(self, context: Any, args: Sequence[types.Type], kws: Any) -> Signature:
        given = tuple(map(types.unliteral, args))
        if given not in self._signatures:
            values = (_argument(index, kind) for index, kind in enumerate(given))
            try:
                result = runtime(self._meaning(*[o or next(values) for o in self._operands]))
            except Exception as error:
                # Types settle over several rounds, and Numba forgives a TypingError in early ones.
                self.failure = self._blamed(error)
                raise errors.TypingError(self.name) from None
            self._signatures[given] = _Planned(result, given)
        return self._signatures[given]

    def _blamed(self, error: Exception) -> UnsupportedError:
        blamed = UnsupportedError(str(error).strip().partition("\n")[0])
        blamed.trail = [*getattr(error, "trail", ()), self._where]
        blamed.__cause__ = error
        return blamed

    def get_call_signatures(self) -> tuple[list[Signature], bool]:
        return list(self._signatures.values()), True

    def get_impl_key(self, signature: Signature) -> object:
        return Site


class _Planned(Signature):
    def __init__(self, result: Value, given: tuple[types.Type, ...]) -> None:
        Signature.__init__(self, result.type, given, None)
        self.result = result


def _argument(index: int, kind: types.Type) -> Value:
    return Value(kind, lambda e: e.arguments[index])


def _lower(context: Any, builder: Any, signature: _Planned, arguments: Sequence[Any]) -> Any:
    return Emitter(context, builder, arguments)(signature.result)


register_model(Site)(models.OpaqueModel)
typeof_impl.register(Site)(lambda site, context: site)
lower_constant(Site)(lambda context, builder, kind, site: context.get_dummy_value())
lower_builtin(Site, types.VarArg(types.Any))(_lower)
