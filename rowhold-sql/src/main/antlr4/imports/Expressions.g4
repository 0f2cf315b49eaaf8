/* Chains of operators are flat here. The tree builder applies precedence. */
parser grammar Expressions;

expression : condition (connectives+=(AND | OR) condition)* ;

condition : NOT* value predicate* ;

predicate
    : comparator (value | quantifier)                                    # comparison
    | IS NOT? (NULL | truth=(TRUE | FALSE | UNKNOWN | UNTIL_CHANGED))    # isPredicate
    | (ISNULL | NOTNULL)                                                 # shortNullPredicate
    | IS NOT? DISTINCT FROM value                                        # distinctPredicate
    | NOT? BETWEEN (SYMMETRIC | ASYMMETRIC)? low=value AND high=value    # betweenPredicate
    | NOT? periodTest value                                              # periodPredicate
    | MATCH UNIQUE? (SIMPLE | PARTIAL | FULL)? subquery                  # matchPredicate
    | IS? NOT? IN (subquery | '(' expressions ')' | bareList)            # inPredicate
    | NOT? (LIKE_REGEX | REGEXP) value (FLAG STRING)?                    # regexPredicate
    | NOT? LIKE quantifier (ESCAPE escape=value)?                        # likeAnyPredicate
    | NOT? (LIKE | ILIKE | SIMILAR TO) pattern=value (ESCAPE escape=value)? # likePredicate
    ;

bareList : values+=(STRING | NUMBER) (',' values+=(STRING | NUMBER))* ;

periodTest : OVERLAPS | CONTAINS | MEETS | EQUALS | IMMEDIATELY? (PRECEDES | SUCCEEDS) ;

comparator : '=' | NOT_EQUAL | NOT '=' | '<' ('=' | '>')? | '<=' | '>' '='? | '>=' | EQ | NE | LT | LE | GT | GE ;

quantifier : (ANY | SOME | ALL) (subquery | '(' expressions ')') ;

conversion : (typeAttribute | NAMED identifier | dataType) (','? (typeAttribute | NAMED identifier) | ',' dataType)* ;

value
    : operand
      ( operators+=('+' | '-' | '*' | '/' | '%' | MOD | '**' | '^' | '||' | OPERATOR | P_INTERSECT | P_NORMALIZE | LDIFF | RDIFF)
        operand
      )* elapsed?
    ;

// One field with no precision would be an alias.
elapsed : (YEAR | MONTH | DAY | HOUR | MINUTE | SECOND) ('(' NUMBER (',' NUMBER)? ')' (TO intervalField)? | TO intervalField) ;

operand : signs+=('+' | '-' | OPERATOR)* primary suffix* ;

suffix
    : '::' dataType              # castSuffix
    | ATTRIBUTE_OPEN conversion ')' # conversionSuffix
    | '[' expression ']'         # subscriptSuffix
    | AT (LOCAL | TIME ZONE primary | zoneName) # zoneSuffix
    | '.' WORD '(' ')'           # methodSuffix
    | COLLATE qualifiedName      # collateSuffix
    ;

primary
    : constant                                                           # constantPrimary
    | STRING STRING+                                                     # joinedStrings
    | variable                                                           # variablePrimary
    | DEFAULT                                                            # defaultPrimary
    | '(' expressions ')' intervalFields?                                # parenthesized
    | subquery                                                           # subqueryPrimary
    | EXISTS (subquery | '(' query ')')                                  # exists
    | UNIQUE subquery                                                    # unique
    | caseExpression                                                     # casePrimary
    | CAST '(' expression AS conversion (AT (LOCAL | (TIME ZONE)? zoneName))? ')' # cast
    | NEW WORD '(' expression (',' WORD)? ')'                            # newValue
    | TRYCAST '(' expression AS conversion ')'                           # tryCast
    | END '(' expression ')'                                             # periodEnd
    | INTERVAL '(' expression ')' intervalFields                         # periodLength
    | CASE_N '(' expressions otherPartitions? ')'                        # caseNumber
    | RANGE_N '(' value BETWEEN range (',' range)* otherPartitions? ')'  # rangeNumber
    | ARRAY (subquery | '[' expressions? ']')                            # array
    | NEXT VALUE FOR qualifiedName counterArguments?                     # nextValue
    | CURRENT VALUE FOR qualifiedName                                    # currentValue
    | POSITION '(' value IN value ')'                                    # position
    | INTERVAL sign=('+' | '-')? STRING intervalFields?                  # interval
    | identifier timeZone? STRING                                        # typedLiteral
    | (path | keyword=(LEFT | RIGHT)) call                               # callPrimary
    | path                                                               # reference
    ;

constant : NUMBER | HEX_INTEGER | STRING | BINARY_STRING | NULL | TRUE | FALSE | '?' ;

zoneName : ('+' | '-')? (STRING | NUMBER) | INTERVAL ('+' | '-')? STRING HOUR TO MINUTE ;

variable : (VARIABLE_MARK | ':') path ;

caseExpression : CASE subject=expression? caseBranch+ (ELSE otherwise=expression)? END ;

caseBranch : WHEN caseTest (',' caseTest)* THEN result=expression ;

caseTest : expression | predicate ;

range : ('*' | low=value) (AND (open='*' | high=value))? (EACH size=value)? ;

otherPartitions : ',' NO (CASE | RANGE) ((OR | ',') UNKNOWN)? ;

call
    : '(' ('*' | (DISTINCT | ALL)? expressions argumentsEnd? | trimArguments)? ')'
      (WITHIN GROUP '(' within=orderBy ')')? (FILTER '(' WHERE filter=expression ')')?
      (nullTreatment? OVER (identifier | '(' window (WITH TIES ties=WORD)? ')'))?
    ;

argumentsEnd
    : keywordArguments
    | orderBy (RETURNING identifier)?
    | direction=(ASC | DESC) (',' ordering)*
    | nullTreatment (',' expressions)?
    | USING translation=identifier (WITH identifier)?
    ;

nullTreatment : (RESPECT | IGNORE) NULLS ;

keywordArguments
    : (PLACING placed=expression)? FROM from=expression (FOR length=expression)?
    | FOR length=expression
    ;

trimArguments
    : side=(LEADING | TRAILING | BOTH) characters=expression? FROM text=expression
    | FROM text=expression
    ;

window : identifier?? (PARTITION BY expressions)? (orderBy (RESET WHEN expression)?)? frame? ;

frame
    : (ROWS | RANGE | GROUPS) (frameBound | BETWEEN frameBound AND frameBound)
      (EXCLUDE (CURRENT ROW | GROUP | TIES | NO OTHERS))?
    ;

frameBound : (UNBOUNDED | NUMBER | INTERVAL STRING intervalFields?) (PRECEDING | FOLLOWING) | CURRENT ROW ;

expressions : element (',' element)* ;

// A constant is an expression too. The short cut keeps the parse tree of a long list small.
element : constant | expression ;

/** What a statement about connections, settings or counters takes. */
simpleValue : '-'? NUMBER | STRING | '?' | variable | path ;

target : variable | path ;
