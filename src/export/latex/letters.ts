// How pdfLaTeX prints what is not plain ASCII, with no package and in any font encoding.

/** From pairs of a letter and its LaTeX, with spaces between. */
const table = (pairs: string): Map<string, string> =>
  new Map(Array.from(pairs.matchAll(/(\S)(\S+)/gu), ([, letter, latex]) => [letter, latex]));

export const TEXT = table(String.raw`
  \\textbackslash{} ~\textasciitilde{} ^\textasciicircum{} <\textless{} >\textgreater{} |\textbar{}
  {\{ }\} $\$ &\& #\# _\_ %\% [{[} ]{]} *{*}
  ‐- ‑- ‒{--} –{--} —{---} ‘{${"`"}} ’{'} “{${"``"}} ”{''} ‚, „{,,} …\ldots{} ⁄/ ∕/ ¡\textexclamdown{} ¿\textquestiondown{}
  ß\ss{} æ\ae{} Æ\AE{} œ\oe{} Œ\OE{} ø\o{} Ø\O{} ł\l{} Ł\L{} ı\i{} £\pounds{} €\texteuro{} §\S{} ¶\P{}
  ©\copyright{} ®\textregistered{} ™\texttrademark{}
  ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX
`);

export const MATH = table(String.raw`
  α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa λ\lambda μ\mu
  ν\nu ξ\xi ο{o} π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
  Γ\Gamma Δ\Delta ∆\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ℓ\ell ℏ\hbar
  ≥\geq ≤\leq ≠\neq ≈\approx ≡\equiv ∼\sim ≃\simeq ≪\ll ≫\gg ∝\propto ±\pm ∓\mp ×\times ÷\div −- ·\cdot ⋅\cdot ∗\ast
  ∞\infty ∂\partial ∇\nabla √\surd ✓\surd ✗\times ∑\sum ∏\prod ∫\int ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup ∩\cap
  ∅\emptyset ∀\forall ∃\exists ¬\neg ∧\wedge ∨\vee ⊕\oplus ⊗\otimes ∘\circ •\bullet ★\star ⊤\top ⊥\bot ‖\| ∥\|
  ⟨\langle ⟩\rangle «\ll »\gg →\rightarrow ←\leftarrow ↑\uparrow ↓\downarrow ↔\leftrightarrow ⇒\Rightarrow
  °{}^\circ †{}^\dagger ‡{}^\ddagger ′{}' ″{}''
`);

/** By combining mark: the accent's command in text, and in mathematics if it has one. */
export const ACCENTS = new Map<string, [text: string, math?: string]>([
  ["\u0300", ["`", "grave"]],
  ["\u0301", ["'", "acute"]],
  ["\u0302", ["^", "hat"]],
  ["\u0303", ["~", "tilde"]],
  ["\u0304", ["=", "bar"]],
  ["\u0306", ["u", "breve"]],
  ["\u0307", [".", "dot"]],
  ["\u0308", ['"', "ddot"]],
  ["\u030a", ["r"]],
  ["\u030b", ["H"]],
  ["\u030c", ["v", "check"]],
  ["\u0323", ["d"]],
  ["\u0326", ["textcommabelow"]],
  ["\u0327", ["c"]],
]);

export const SUBSCRIPT = /^[\u2080-\u209c\u1d62-\u1d6a]$/;
export const SUPERSCRIPT = /^[²³¹\u2070-\u207f\u02b0-\u02b8\u02e1-\u02e3\u1d2c-\u1d61\u1d9c\u1da0\u1dbb]$/;
