// The syntax tree of one function, with its variables resolved. Inner functions are only stubs.
//
// Every node starts with a Node, whose kind says which struct it is. Positions are byte offsets. A
// node's is that of its first token, unless its struct says otherwise. Operations on number literals,
// and `!` on any literal, are already folded; nothing else is rewritten. A `scope` is NULL where the
// construct declares nothing.
#pragma once

#include "frontend/scopes/scope.h"

typedef enum NodeKind : uint8_t {
  // Expressions. The comment names the struct, where the kind does not.
  NODE_NUMBER,          // NumberLiteral
  NODE_STRING,          // StringLiteral
  NODE_BIGINT,          // StringLiteral, spelled as CONSTANT_BIGINT wants
  NODE_NULL,            // Node
  NODE_TRUE,            // Node
  NODE_FALSE,           // Node
  NODE_ELISION,         // Node, in an array literal or pattern
  NODE_REGEXP,          // RegExpLiteral
  NODE_TEMPLATE,        // TemplateLiteral
  NODE_TEMPLATE_OBJECT, // TemplateLiteral with no expressions: the first argument of a tag's Call
  NODE_ARRAY,           // ArrayLiteral
  NODE_OBJECT,          // ObjectLiteral
  NODE_FUNCTION,        // FunctionLiteral
  NODE_CLASS,           // ClassLiteral
  NODE_IDENTIFIER,
  NODE_THIS,           // Identifier
  NODE_NEW_TARGET,     // Identifier
  NODE_PRIVATE_NAME,   // Identifier: a member's or a class element's key, or the left of `in`
  NODE_IMPORT_META,    // Node
  NODE_MEMBER,         // Member: a.b, with a NODE_STRING key, or a[b]
  NODE_PRIVATE_MEMBER, // Member: a.#b
  NODE_SUPER_MEMBER,   // SuperMember
  NODE_OPTIONAL_CHAIN, // Unary: where the optional links within the operand jump to
  NODE_CALL,
  NODE_NEW, // Call
  NODE_SUPER_CALL,
  NODE_IMPORT_CALL,
  NODE_NATIVE_CALL,
  NODE_SPREAD, // Unary: in arguments or an array literal, or the rest of an array pattern
  NODE_UNARY,
  NODE_UPDATE,
  NODE_BINARY,  // Arithmetic and comparisons
  NODE_LOGICAL, // Binary: && || ??
  NODE_SEQUENCE,
  NODE_CONDITIONAL,
  NODE_ASSIGNMENT,
  NODE_YIELD,      // Unary, whose operand may be NULL
  NODE_YIELD_STAR, // Unary
  NODE_AWAIT,      // Unary

  // Patterns, for both binding and assignment. A target is one of the first two, an identifier, or in
  // an assignment any kind of member. In sloppy code the whole target of an Assignment, Update or
  // ForEach may also be a NODE_CALL, which is evaluated and then throws a ReferenceError.
  NODE_ARRAY_PATTERN,  // ArrayLiteral of targets, defaults, elisions and a last spread
  NODE_OBJECT_PATTERN, // ObjectLiteral whose values are targets or defaults, and a last PROPERTY_SPREAD
  NODE_DEFAULT,        // Assignment: a target with its default value

  // Statements.
  NODE_EMPTY,    // Node; also what imports, exports and hoisted functions leave behind
  NODE_DEBUGGER, // Node
  NODE_EXPRESSION_STATEMENT,
  NODE_DECLARATION, // Also of a class, and `export default expression`
  NODE_BLOCK_FUNCTION,
  NODE_BLOCK,
  NODE_IF,       // Conditional, whose `otherwise` may be NULL
  NODE_DO_WHILE, // Loop
  NODE_WHILE,    // Loop
  NODE_FOR,      // Loop
  NODE_FOR_IN,   // ForEach
  NODE_FOR_OF,   // ForEach
  NODE_SWITCH,
  NODE_LABELED,
  NODE_BREAK,    // Jump
  NODE_CONTINUE, // Jump
  NODE_RETURN,   // ExpressionStatement, whose expression may be NULL
  NODE_THROW,    // ExpressionStatement
  NODE_TRY,
  NODE_WITH,
  NODE_INITIALIZE_FIELD, // ClassElement: the statements of a class's initializer functions
} NodeKind;

typedef enum Operator : uint8_t {
  OPERATOR_ASSIGN,
  OPERATOR_ADD, // From here to OPERATOR_SHIFT_RIGHT_LOGICAL, in the order of the opcodes.
  OPERATOR_SUBTRACT,
  OPERATOR_MULTIPLY,
  OPERATOR_DIVIDE,
  OPERATOR_MODULO,
  OPERATOR_EXPONENT,
  OPERATOR_BIT_OR,
  OPERATOR_BIT_XOR,
  OPERATOR_BIT_AND,
  OPERATOR_SHIFT_LEFT,
  OPERATOR_SHIFT_RIGHT,
  OPERATOR_SHIFT_RIGHT_LOGICAL,
  OPERATOR_AND,
  OPERATOR_OR,
  OPERATOR_NULLISH,
  OPERATOR_EQUAL,
  OPERATOR_NOT_EQUAL,
  OPERATOR_STRICT_EQUAL,
  OPERATOR_STRICT_NOT_EQUAL,
  OPERATOR_LESS,
  OPERATOR_GREATER,
  OPERATOR_LESS_EQUAL,
  OPERATOR_GREATER_EQUAL,
  OPERATOR_INSTANCEOF,
  OPERATOR_IN,
  OPERATOR_NOT,
  OPERATOR_BIT_NOT,
  OPERATOR_PLUS,
  OPERATOR_NEGATE,
  OPERATOR_TYPEOF,
  OPERATOR_VOID,
  OPERATOR_DELETE,
  OPERATOR_INCREMENT,
  OPERATOR_DECREMENT,
} Operator;

typedef struct Node {
  NodeKind kind;
  bool is_parenthesized;
  uint16_t scratch; // The generator's own; starts as 0.
  uint32_t position;
} Node;

typedef VECTOR(Node *) NodeList;

typedef struct NumberLiteral {
  Node node;
  double value;
  bool has_dot; // Written as `2.0`, or folded from such a number.
} NumberLiteral;

typedef struct StringLiteral {
  Node node;
  Name *value;
} StringLiteral;

typedef struct RegExpLiteral {
  Node node;
  Name *pattern;
  Name *flags;
} RegExpLiteral;

typedef struct TemplateString {
  Name *cooked; // NULL after a bad escape, in a tagged template.
  Name *raw;    // Only in a tagged template.
} TemplateString;

typedef struct TemplateLiteral {
  Node node;
  VECTOR(TemplateString) strings;
  NodeList expressions;
} TemplateLiteral;

// Any use of a variable. A global `undefined` is one too.
typedef struct Identifier {
  Node node;
  Name *name;
  Variable *variable;
  DynamicLookup *dynamic; // Innermost first; nearly always NULL.
  bool needs_hole_check;  // Never for a global, nor where a declaration initializes the variable.
  uint8_t flags;          // The analysis's own.
} Identifier;

typedef struct ArrayLiteral {
  Node node;
  NodeList elements;
  bool has_trailing_comma;
} ArrayLiteral;

typedef enum PropertyKind : uint8_t {
  PROPERTY_VALUE, // Also a shorthand, and a class's field.
  PROPERTY_METHOD,
  PROPERTY_GETTER,
  PROPERTY_SETTER,
  PROPERTY_SPREAD,    // Has no key.
  PROPERTY_PROTOTYPE, // `__proto__: value`
} PropertyKind;

typedef struct Property {
  PropertyKind kind;
  bool is_computed;
  bool needs_name; // The key is computed, and the value is an anonymous function or class to name after it.
  Node *key;       // Unless computed or private, a NODE_STRING; it may spell an array index.
  Node *value;
} Property;

typedef struct ObjectLiteral {
  Node node;
  VECTOR(Property) properties;
  bool has_trailing_comma;
} ObjectLiteral;

// In ClassLiteral.elements, a field has no value: the class only evaluates its computed key, as a
// property key, into `key_variable`. In an initializer function, a computed `key` is an Identifier
// that reads that variable, and `value` is NULL if the field has no initializer.
typedef struct ClassElement {
  Node node;
  Property property;
  bool is_static;
  Variable *key_variable;
} ClassElement;

// The position is that of `class`. The parser has named the constructor, where the name is static.
typedef struct ClassLiteral {
  Node node;
  Scope *scope;       // Around the heritage and the body; holds `variable`.
  Variable *variable; // The class's own name; NULL if it has none.
  Node *heritage;
  // Around the body. Entering it stores a new private symbol in each PRIVATE_FIELD variable and each brand.
  Scope *body_scope;
  FunctionLiteral *constructor;
  VECTOR(ClassElement *) elements;       // Without the constructor and static blocks.
  FunctionLiteral *instance_initializer; // If not NULL, its closure goes in `initializer_variable`.
  Variable *initializer_variable;
  FunctionLiteral *static_initializer; // If not NULL, called on the class once `variable` is set.
  Variable *brand;                     // If there are private methods. The instance initializer adds it.
  Variable *static_brand;              // Likewise, by the static initializer.
} ClassLiteral;

// The position is that of the `.` or `[`.
typedef struct Member {
  Node node;
  Node *object;
  Node *key;
  bool is_optional; // a?.b
  bool is_computed;
} Member;

typedef struct SuperMember {
  Node node;
  Identifier *receiver;
  Identifier *home_object;
  Node *key;
} SuperMember;

// The position is that of `new`, or of the identifier that ends the callee, or else of the `(`.
typedef struct Call {
  Node node;
  Node *callee;
  NodeList arguments;
  uint32_t callee_start;
  uint32_t callee_end;
  bool is_optional; // a?.()
  bool has_spread;
  bool may_be_direct_eval;
  bool is_tagged_template;
} Call;

typedef struct SuperCall {
  Node node;
  NodeList arguments;
  bool has_spread;
  bool forwards_arguments; // In a default constructor.
  Identifier *function;    // The running constructor.
  Identifier *new_target;
  Identifier *receiver;    // To bind; it must still be the hole.
  Identifier *initializer; // To call on the new `this`; NULL if the class has none.
} SuperCall;

typedef struct ImportCall {
  Node node;
  Node *specifier;
  Node *options; // May be NULL.
} ImportCall;

typedef struct NativeCall {
  Node node;
  Name *name;
  NodeList arguments;
} NativeCall;

typedef struct Unary {
  Node node;
  Operator op;
  Node *operand;
} Unary;

// The position is that of its last token.
typedef struct Update {
  Node node;
  Operator op;
  bool is_prefix;
  Node *target;
} Update;

// The position is that of the operator.
typedef struct Binary {
  Node node;
  Operator op;
  Node *left;
  Node *right;
} Binary;

// The position is that of the last comma.
typedef struct Sequence {
  Node node;
  NodeList expressions;
} Sequence;

typedef struct Conditional {
  Node node;
  Node *condition;
  Node *then;
  Node *otherwise;
} Conditional;

// The position is that of the operator. `op` is OPERATOR_ASSIGN, or arithmetic, or logical.
typedef struct Assignment {
  Node node;
  Operator op;
  Node *target;
  Node *value;
} Assignment;

typedef struct ExpressionStatement {
  Node node;
  Node *expression;
} ExpressionStatement;

typedef enum DeclarationKind : uint8_t {
  DECLARATION_VAR, // Assigns to its targets. The others initialize them.
  DECLARATION_LET,
  DECLARATION_CONST,
  DECLARATION_USING,
  DECLARATION_AWAIT_USING,
} DeclarationKind;

typedef struct Declarator {
  Node *target;
  Node *value;       // May be NULL.
  uint32_t position; // Of the value's first token, or else of the target.
} Declarator;

typedef struct Declaration {
  Node node;
  DeclarationKind kind;
  VECTOR(Declarator) declarators;
} Declaration;

// Annex B: where a sloppy block's function declaration stood, its value is copied to a var.
typedef struct BlockFunction {
  Node node;
  Variable *source;
  Variable *target; // NULL if a lexical declaration is in the way. May be global or dynamic.
} BlockFunction;

typedef struct Block {
  Node node;
  Scope *scope;
  NodeList statements;
} Block;

typedef struct Loop {
  Node node;
  Scope *scope;    // Of a lexical `initial`. If that is a `let`, each iteration gets a copy.
  Node *initial;   // A Declaration, an ExpressionStatement or NULL.
  Node *condition; // May be NULL.
  Node *next;      // An expression or NULL.
  Node *body;
} Loop;

typedef struct ForEach {
  Node node;
  // Of a lexical declaration. It is entered once, uninitialized, around `subject`, and then afresh
  // for each iteration.
  Scope *scope;
  Declaration *declaration; // NULL if the loop only assigns. Annex B lets `var x = value in` have a value.
  Node *target;             // The declaration's too.
  Variable *temporary;      // In a for-in with a declaration, `.for`, which takes each key first.
  Node *subject;
  Node *body;
  uint32_t target_position; // Of its first token.
  bool is_await;
} ForEach;

typedef struct SwitchCase {
  Node *test; // NULL for `default`.
  NodeList statements;
  uint32_t position;
} SwitchCase;

typedef struct Switch {
  Node node;
  Node *subject;
  Scope *scope; // Around the cases.
  VECTOR(SwitchCase) cases;
} Switch;

typedef struct Labeled {
  Node node;
  Node *body;
} Labeled;

typedef struct Jump {
  Node node;
  Node *target; // A loop or a switch. For `break label`, the Labeled, unless it labels a loop.
} Jump;

typedef struct Try {
  Node node;
  Block *block;
  Scope *catch_scope; // Around the parameter and the handler.
  Node *parameter;    // A target to initialize, or NULL.
  Block *handler;     // May be NULL.
  Block *finalizer;   // May be NULL.
} Try;

typedef struct With {
  Node node;
  Node *object;
  Scope *scope;
  Node *body;
} With;

typedef enum FunctionKind : uint8_t {
  FUNCTION_KIND_TOP_LEVEL,
  FUNCTION_KIND_NORMAL,
  FUNCTION_KIND_ARROW, // An expression body is a return statement.
  FUNCTION_KIND_METHOD,
  FUNCTION_KIND_GETTER,
  FUNCTION_KIND_SETTER,
  FUNCTION_KIND_CONSTRUCTOR, // A derived class's default one has the statement `super(...)`.
  FUNCTION_KIND_INITIALIZER, // Its statements are NODE_INITIALIZE_FIELD, and static blocks as Blocks.
} FunctionKind;

// An inner function. The position is that of its first token.
struct FunctionLiteral {
  Node node;
  BytecodeFunction *function;
  FunctionKind kind;
  bool is_anonymous; // An expression or arrow with no name of its own.
  // If a method uses `super`, its closure is made inside this scope, whose only variable must get the
  // home object before the method can run.
  Scope *home_scope;
};

// The function being compiled. Each synthetic variable is NULL unless it is needed, and the prologue
// sets it.
typedef struct FunctionTree {
  BytecodeFunction *function; // With its flags. A module with top-level await is FUNCTION_ASYNC.
  FunctionKind kind;
  uint32_t start; // Of the parameters' `(`, or else of the first token.
  uint32_t end;   // Just after the last token.
  Scope *scope;
  Scope *body_scope; // A SCOPE_BODY to enter once the parameters are bound, or NULL.
  // Targets and NODE_DEFAULTs, without the rest. Simple ones need only Variable.parameter_index;
  // otherwise each is initialized in turn from its register, where its variable may well stay.
  NodeList parameters;
  Node *rest; // A target, or NULL.
  NodeList statements;
  uint32_t local_count;
  uint16_t expected_property_count;
  bool has_simple_parameters;
  bool has_mapped_arguments; // Then parameter i is in slot CONTEXT_FIRST_SLOT + i.
  bool has_dynamic_scope;    // Has a direct eval, a `with` or a reference with dynamic lookups.
  Variable *receiver;        // In a derived constructor, starts as the hole.
  Variable *new_target;
  Variable *closure;       // The function itself, for super().
  Variable *function_name; // The function itself, under its own name.
  Variable *arguments;
  Identifier *initializer; // A base constructor calls this on `this` before binding its parameters.
  Identifier *brand;       // An initializer first defines this private symbol on `this`.
} FunctionTree;
