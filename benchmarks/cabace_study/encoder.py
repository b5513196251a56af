"""BERT-base's layers, forward and backward, and their AdamW step, through linear.c and layer.c."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import torch
from torch.nn.functional import pad

FLAGS = "-O3 -march=x86-64-v3 -mtune=znver3 -fno-strict-aliasing -fno-trapping-math -shared -fPIC"
MOST_TOKENS, WIDEST, HEADS, VARIANCE = 4096, 3072, 12, 0.004
LINEARS = {}


@cache
def kernels():
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/kernels.so"
        subprocess.run(["gcc", *FLAGS.split(), *Path(__file__).parent.glob("*.c"), "-o", built, "-lm"], check=True)
        library = ctypes.CDLL(built)
    library.backward.restype = ctypes.c_float
    return library


def call(name, *arguments):
    numbers = (each.data_ptr() if torch.is_tensor(each) else each for each in arguments)
    return getattr(kernels(), name)(*((ctypes.c_float if type(n) is float else ctypes.c_long)(n) for n in numbers))


def packed(weight):
    """As the forward product reads it, and as the backward one does."""
    forms = [torch.empty(weight.numel() * 33 // 32, dtype=torch.uint8) for _ in range(2)]
    call("pack", weight, *weight.shape, *forms)
    return forms


class Linear:
    """A layer's weights as the products read them, and their gradient, of which autograd knows nothing."""

    def __init__(self, layer):
        self.weight, self.bias = weight, _ = layer.weight, layer.bias
        self.version, self.squared_length = weight._version, 0.0
        self.gradient = torch.empty_like(weight, dtype=torch.bfloat16)
        self.forms = packed(weight)

    @staticmethod
    def of(layer):
        if layer.weight not in LINEARS or LINEARS[layer.weight].version != layer.weight._version:
            LINEARS[layer.weight] = Linear(layer)
        return LINEARS[layer.weight]

    def forward(self, inputs):
        out = torch.empty(len(inputs), len(self.weight))
        call("forward", inputs, self.forms[0], self.bias, len(inputs), *self.weight.shape, out)
        return out

    def backward(self, slope, inputs, of_inputs):
        """Add to `of_inputs`, and return it."""
        self.bias.grad = torch.empty_like(self.bias)
        given = slope, inputs, self.forms[1], len(inputs), *self.weight.shape, of_inputs
        self.squared_length = call("backward", *given, self.gradient, self.bias.grad, new_seed(), VARIANCE)
        return of_inputs


@cache
def packed_blocks(weight):
    return [packed(block) for block in pad(weight.float(), (0, 0, 0, -len(weight) % WIDEST)).split(WIDEST)]


class Frozen(torch.autograd.Function):
    """The product with a matrix that does not learn, and has any number of rows."""

    @staticmethod
    def forward(context, inputs, weight):
        context.blocks, context.shape, (count, width) = packed_blocks(weight), inputs.shape, inputs.shape
        outs, no_bias = torch.empty(len(context.blocks), count, WIDEST), torch.zeros(WIDEST)
        for (form, _), out in zip(context.blocks, outs, strict=True):
            call("forward", inputs.contiguous(), form, no_bias, count, WIDEST, width, out)
        return torch.cat(tuple(outs), 1)[:, : len(weight)]

    @staticmethod
    def backward(context, slope):
        of_inputs, (count, width) = torch.zeros(context.shape), context.shape
        given = torch.arange(count), torch.ones(count), count, WIDEST, width, of_inputs
        parts = pad(slope, (0, -slope.shape[1] % WIDEST)).split(WIDEST, 1)
        for (_, form), part in zip(context.blocks, parts, strict=True):
            call("to_inputs", part.contiguous(), form, *given)
        return of_inputs, None


def new_seed():
    return int(torch.randint(2**32, ()))


def dropout_of(block):
    return float(block.dropout.p * block.training)


def closed(block, inputs, residual):
    """A block's last linear layer, dropout and normalisation; and the function that takes a gradient back."""
    linear, norm, seed, rate = Linear.of(block.dense), block.LayerNorm, new_seed(), dropout_of(block)
    inner, scales, out = linear.forward(inputs), torch.empty(len(inputs)), torch.empty_like(residual)
    call("norm", inner, residual, norm.weight, norm.bias, len(inputs), seed, scales, out, rate)

    def back(slope):
        norm.weight.grad, norm.bias.grad = gradients = torch.zeros_like(norm.weight), torch.zeros_like(norm.bias)
        call("norm_back", slope, inner, norm.weight, scales, len(inputs), seed, *gradients, rate)
        return linear.backward(inner, inputs, torch.zeros_like(inputs))

    return out, back


def attended(block, inputs, lengths):
    linears = [Linear.of(each) for each in (block.self.query, block.self.key, block.self.value)]
    query, key, value = (each.forward(inputs) for each in linears)
    shares = torch.empty(HEADS * int((lengths * (lengths + -lengths % 64)).sum()))
    mixed, rate = torch.empty_like(inputs), dropout_of(block.self)
    given = query, key, value, lengths, len(lengths), new_seed(), shares
    call("attend", *given, mixed, rate)
    out, closed_back = closed(block.output, mixed, inputs)

    def back(slope):
        call("attend_back", of_query := closed_back(slope), *given, rate)
        for linear, part in zip(linears, (of_query, key, value), strict=True):
            linear.backward(part, inputs, slope)

    return out, back


def fed_forward(layer, inputs):
    linear = Linear.of(layer.intermediate.dense)
    wide = linear.forward(inputs)
    call("gelu", wide, wide.numel(), activated := torch.empty_like(wide))
    out, closed_back = closed(layer.output, activated, inputs)
    return out, lambda slope: linear.backward(closed_back(slope).mul_(wide), inputs, slope)


class Layers(torch.autograd.Function):
    """`states` holds sentences of the given lengths, one after another."""

    @staticmethod
    def forward(context, states, lengths, layers):
        assert len(states) <= MOST_TOKENS and states.shape[1] == 64 * HEADS and states.dtype == torch.float32
        context.backs, states = [], states.detach()
        for layer in layers:
            states, attention_back = attended(layer.attention, states, lengths)
            states, feed_back = fed_forward(layer, states)
            context.backs += attention_back, feed_back
        return states

    @staticmethod
    def backward(context, slope):
        slope = slope.clone(memory_format=torch.contiguous_format)
        while context.backs:
            context.backs.pop()(slope)
        return slope, None, None


class AdamW(torch.optim.AdamW):
    clip = 1.0

    def __init__(self, *arguments, **settings):
        super().__init__(*arguments, **settings)
        LINEARS.clear()  # a new stage, which may load other weights

    def step(self):
        super().step()
        for group in self.param_groups:
            (weight,) = group["params"]
            if linear := LINEARS.get(weight):
                if not (state := self.state[weight]):
                    state.update({name: torch.zeros_like(weight) for name in ("exp_avg", "exp_avg_sq")})
                state["step"] = state.get("step", torch.tensor(0.0)) + 1
                moments = state["exp_avg"], state["exp_avg_sq"]
                settings = int(state["step"]), float(group["lr"]), float(group["weight_decay"]), AdamW.clip
                call("adamw", weight, *moments, linear.gradient, *weight.shape, *linear.forms, *settings)


def clip_gradients(weights, limit):
    gradients = [each.grad for each in weights if each.grad is not None]
    squared = float(torch.nn.utils.get_total_norm(gradients)) ** 2 + sum(n.squared_length for n in LINEARS.values())
    AdamW.clip = min(1.0, limit / (squared**0.5 + 1e-6))
    torch._foreach_mul_(gradients, AdamW.clip)
