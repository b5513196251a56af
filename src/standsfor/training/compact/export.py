"""Writes networks as one ONNX graph that averages their scores, and reads them back for further training.

The graph is built by hand. That stores embeddings in a byte each, and keeps every weight under its PyTorch name, so a
model folder needs no second copy of them.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from standsfor.tagging.bio import LABELS
from standsfor.tagging.compact.lexicon import INPUTS
from standsfor.training.compact.network import Network

_OPSET, _IR_VERSION = 17, 8
_GATES = (0, 3, 1, 2)
"""Where PyTorch keeps each of ONNX's input, output, forget and cell gates."""


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, values: NDArray[Any], name: str = "") -> str:
        self.constants.append(numpy_helper.from_array(values, name or f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def numbers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def weight(self, name: str, values: NDArray[np.float32]) -> str:
        """A weight that is stored in two bytes, and widened once when the graph is loaded."""
        return self("Cast", self.constant(values.astype(np.float16), name), to=TensorProto.FLOAT)


def to_onnx(networks: Sequence[Network]) -> bytes:
    """A graph from "rows" (tokens, inputs) to "scores" (tokens, 5, 5)."""
    graph = _Graph()
    sums = _add_embeddings(graph, networks)
    members = [_add_network(graph, network, f"{index}.", sums[index]) for index, network in enumerate(networks)]
    graph.nodes.append(helper.make_node("Mean", members, ["scores"]))
    rows = helper.make_tensor_value_info("rows", TensorProto.INT32, ["tokens", len(INPUTS)])
    scores = helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["tokens", len(LABELS), len(LABELS)])
    whole = helper.make_graph(graph.nodes, "compact", [rows], [scores], graph.constants)
    model = helper.make_model(whole, opset_imports=[helper.make_opsetid("", _OPSET)], ir_version=_IR_VERSION)
    return bytes(model.SerializeToString())


def from_onnx(content: bytes) -> list[dict[str, torch.Tensor]]:
    """The `state_dict` of each network in a graph that `to_onnx` wrote."""
    arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in onnx.load_from_string(content).graph.initializer}
    states: dict[str, dict[str, torch.Tensor]] = {}
    for name, values in arrays.items():
        member, _, weight = name.partition(".")
        if member.isdigit():
            states.setdefault(member, {})[weight] = torch.from_numpy(values.astype(np.float32))
    scales = arrays["scales"] * arrays.get("unit", np.float32(1))  # the first release's scales are no whole numbers
    tables = torch.from_numpy(arrays["embeddings"] * scales[:, None]).chunk(len(states), 1)
    return [state | {"embedding": table} for state, table in zip(states.values(), tables, strict=True)]


def _add_embeddings(op: _Graph, networks: Sequence[Network]) -> list[str]:
    """Each network's sum of embeddings. The tables lie side by side, so that each row is looked up once."""
    table = np.concatenate([network.embedding.detach().numpy() for network in networks], axis=1)
    # Whole numbers sum three times as fast. With scales under 128, no processor's 16-bit products overflow.
    peaks = np.abs(table).max(1)
    unit = np.array(max(peaks.max(), 1e-12) / 127**2, np.float32)
    scales = np.ceil(peaks / unit / 127).clip(1, 127).astype(np.uint8)
    steps = op("Gather", op.constant(np.rint(table / unit / scales[:, None]).astype(np.int8), "embeddings"), "rows")
    factors = op("Unsqueeze", op("Gather", op.constant(scales, "scales"), "rows"), op.numbers(1))
    sums = op("Mul", op("Cast", op("MatMulInteger", factors, steps), to=TensorProto.FLOAT), op.constant(unit, "unit"))
    each = op("Reshape", sums, op.numbers(0, len(networks), -1))
    return [op("Gather", each, op.constant(np.array(index, np.int64)), axis=1) for index in range(len(networks))]


def _add_network(op: _Graph, network: Network, prefix: str, summed: str) -> str:
    layers = {name: tensor for name, tensor in network.state_dict().items() if name != "embedding"}
    weights = {name: op.weight(prefix + name, tensor.numpy()) for name, tensor in layers.items()}

    def linear(layer: str, states: str) -> str:
        bias = [weights[f"{layer}.bias"]] if f"{layer}.bias" in weights else []
        return op("Gemm", states, weights[f"{layer}.weight"], *bias, transB=1)

    tokens = op("LayerNormalization", summed, weights["norm.weight"], weights["norm.bias"])
    tokens = op("Add", tokens, linear("topic", op("ReduceMean", tokens, axes=[0])))
    lower = _add_lstm(op, weights, "lower", network.lower.hidden_size, tokens)
    states = op("Add", lower, _add_lstm(op, weights, "upper", network.upper.hidden_size, lower))
    shifted = op("Pad", linear("step", states), op.numbers(1, 0, 0, 0))
    leaving = op("Slice", shifted, op.numbers(0), op.numbers(-1), op.numbers(0))
    steps = op("Reshape", leaving, op.numbers(-1, len(LABELS), len(LABELS)))
    return op("Add", steps, op("Unsqueeze", linear("label", states), op.numbers(1)))


def _add_lstm(op: _Graph, weights: dict[str, str], layer: str, hidden: int, states: str) -> str:
    order = op.constant(np.arange(4 * hidden).reshape(4, hidden)[list(_GATES)].ravel())

    def both_ways(name: str) -> str:
        each = (op("Unsqueeze", weights[f"{layer}.{name}_l0{way}"], op.numbers(0)) for way in ("", "_reverse"))
        return op("Gather", op("Concat", *each, axis=0), order, axis=1)

    biases = op("Concat", both_ways("bias_ih"), both_ways("bias_hh"), axis=1)
    inputs = op("Unsqueeze", states, op.numbers(1)), both_ways("weight_ih"), both_ways("weight_hh"), biases
    return op("Reshape", op("LSTM", *inputs, direction="bidirectional", hidden_size=hidden), op.numbers(-1, 2 * hidden))
